export default {
  extends: "stylelint-config-recommended",
  rules: {
    // It cannot tell which nested rules can match the same element.
    "no-descending-specificity": null,
    // Logical properties follow the writing direction; these do not.
    "property-disallowed-list": ["/(^|-)(left|right)(-|$)/", "float"],
  },
};
