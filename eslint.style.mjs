// The rules that keep all JavaScript and TypeScript here to one step a line. The layout is
// Prettier's. `web/eslint.config.js` and `tests/browser/eslint.config.js` both take these.

/** @type {(selector: string, message: string) => object} */
const forbid = (selector, message) => ({ selector, message });

export const style = {
  rules: {
    curly: ["error", "multi-line", "consistent"],
    eqeqeq: "error",
    // Prettier wraps code, but neither comments nor strings.
    "max-len": [
      "error",
      { code: 100, ignoreStrings: true, ignoreTemplateLiterals: true, ignoreRegExpLiterals: true },
    ],
    "no-cond-assign": ["error", "always"],
    "no-multi-assign": "error",
    "no-nested-ternary": "error",
    "no-return-assign": ["error", "always"],
    "no-sequences": ["error", { allowInParentheses: false }],
    "no-unused-expressions": "error",
    // As a statement, it marks a promise that is left to run.
    "no-void": ["error", { allowAsStatement: true }],
    "one-var": ["error", "never"],
    "prefer-const": "error",
    "no-restricted-syntax": [
      "error",
      forbid("CallExpression[callee.property.name='forEach']", "Use a `for` loop."),
      forbid(
        "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
        "Declare one name at a time.",
      ),
      forbid(
        "AssignmentExpression[left.type='ArrayPattern'][right.type='ArrayExpression']",
        "Assign to one place at a time.",
      ),
      forbid(
        ":not(ExpressionStatement, ForStatement) > AssignmentExpression",
        "Make the assignment a statement of its own.",
      ),
    ],
  },
};
