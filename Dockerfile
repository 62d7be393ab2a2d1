FROM python:3.13-slim-trixie

ENV PYTHONUNBUFFERED=1 FREECELL_DATA_DIR=/data XDG_CACHE_HOME=/var/cache

# For backups. It must be as new as the compose file's PostgreSQL, and this Debian's is 17.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -r /var/lib/apt/lists

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --create-home --uid 1000 arena \
    && install --directory --owner arena /home/arena /data /backups /var/cache/freecell-arena

USER arena
WORKDIR /home/arena
# With the cache filled here, the root can be read-only, and the user any other. On a different kind
# of processor the solver is compiled again at start-up. No secret key may be left in the image.
RUN FREECELL_DATA_DIR=/tmp/data freecell-arena warm_up && rm -r /tmp/data

EXPOSE 8000
CMD ["freecell-arena", "serve", "--host", "0.0.0.0"]
