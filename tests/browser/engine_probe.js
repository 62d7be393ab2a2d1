// What the browser's engine makes of some games, in the shape that test_engine.py gives the server's.
async ({ games, deals, rules }) => {
  const base = document.querySelector("script[src$='/page.js']").src;
  const names = ["autoplay", "deals", "moves", "options", "state"];
  const modules = await Promise.all(
    names.map((name) => import(new URL(`engine/${name}.js`, base))),
  );
  const engine = Object.assign({}, ...modules);

  const view = ({ board, moves, assists, paused, lost }) => ({
    board,
    counts: [moves, engine.starsFor(assists), paused, lost],
    legal: engine.formatStep(engine.legalMoves(board, rules)),
    safe: engine.formatStep(engine.safeMoves(board, rules)),
    eager: engine.formatStep(engine.eagerMoves(board, rules)),
    finishes: engine.finishingMoves(board, rules) !== null,
  });
  const attempt = (work) => {
    try {
      return work();
    } catch ({ code, message }) {
      return { code, message };
    }
  };
  const play = ({ start, actions }) => {
    let state = engine.begin(start, rules);
    return actions.map((action) =>
      attempt(() => {
        state = engine.after(state, action);
        return view(state);
      }),
    );
  };
  return JSON.stringify({
    deals: deals.map((number) => attempt(() => engine.dealBoard(number, rules))),
    games: games.map(play),
  });
};
