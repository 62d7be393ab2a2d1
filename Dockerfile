FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 FREECELL_DATA_DIR=/data

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --create-home --uid 1000 arena \
    && install --directory --owner arena /data

USER arena
WORKDIR /home/arena
# Compiled once here. On a different kind of processor it is compiled again at start-up.
RUN python -c "from game.solver import warm_up; warm_up()"

EXPOSE 8000
CMD ["freecell-arena", "serve", "--host", "0.0.0.0"]
