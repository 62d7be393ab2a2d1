/**
 * An ESLint rule that looks up each use of a web API in MDN's compatibility data. It goes by types,
 * since a name alone does not say that `dialog.showPopover` is `HTMLElement`'s.
 */

import { lacking, MDN } from "./support.js";

// eslint-plugin-es-x covers the other built-ins, but does not know a Map's iterator for one.
const APIS = { ...MDN.api, Iterator: MDN.javascript.builtins.Iterator };

/** The interfaces that a value of this type may have, with all that they inherit from. */
function interfacesOf(type, checker) {
  const within = (types) => types.flatMap((one) => interfacesOf(one, checker));
  if (type.aliasSymbol?.name === "Partial") return within(type.aliasTypeArguments);
  const apparent = checker.getApparentType(type);
  if (apparent.isUnionOrIntersection()) return within(apparent.types);
  const declared = apparent.target ?? apparent;
  const files = declared.symbol?.declarations?.map((one) => one.getSourceFile()) ?? [];
  // A class of ours may share its name with one of the browser's.
  const own = files.every((file) => file.isDeclarationFile) ? [declared.symbol?.name] : [];
  return [...own, ...within(declared.getBaseTypes() ?? [])];
}

/** MDN files an `onscrollend` property under its event. */
const member = (api, name) => api?.[name] ?? api?.[name.replace(/^on(.+)/, "$1_event")];

export const webApis = {
  meta: {
    type: "problem",
    schema: [{ type: "object" }],
    messages: { missing: "{{name}} is missing from {{browsers}}." },
  },

  create(context) {
    const [{ harmless }] = context.options;
    const { parserServices, scopeManager } = context.sourceCode;
    const checker = parserServices.program.getTypeChecker();
    const interfacesAt = (node) => interfacesOf(parserServices.getTypeAtLocation(node), checker);

    function check(node, name, feature) {
      const browsers = harmless.includes(name) ? "" : lacking(feature).join(", ");
      if (browsers) context.report({ node, messageId: "missing", data: { name, browsers } });
    }

    const checkGlobal = (node, name) => check(node, name, APIS[name] ?? member(APIS.Window, name));

    function checkMember(node, interfaces, name) {
      if (interfaces.includes("globalThis")) return checkGlobal(node, name);
      const found = interfaces.find((one) => member(APIS[one], name));
      if (found) check(node, `${found}.${name}`, member(APIS[found], name));
    }

    return {
      Program() {
        const { through, variables } = scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap((one) => one.references)]) {
          checkGlobal(identifier, identifier.name);
        }
      },

      "MemberExpression[computed=false]"({ object, property }) {
        const ofClass = APIS[object.name]?.[`${property.name}_static`];
        if (ofClass) check(property, `${object.name}.${property.name}`, ofClass);
        else checkMember(property, interfacesAt(object), property.name);
      },

      "ObjectPattern > Property[computed=false][key.name]"({ key, parent }) {
        checkMember(key, interfacesAt(parent), key.name);
      },

      // As in `make("div", { popover: "auto" })`.
      "ObjectExpression > Property[computed=false][key.name]"({ key, parent }) {
        const wanted = checker.getContextualType(parserServices.esTreeNodeToTSNodeMap.get(parent));
        if (wanted) checkMember(key, interfacesOf(wanted, checker), key.name);
      },

      "CallExpression[arguments.0.type=Literal]"({ callee, arguments: [event] }) {
        if ((callee.property ?? callee).name !== "addEventListener") return;
        const interfaces = callee.object ? interfacesAt(callee.object) : ["Window"];
        checkMember(event, interfaces, `on${event.value}`);
      },
    };
  },
};
