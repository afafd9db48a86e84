import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const small = { defaultProps: { size: "xs" } };
const edge = { borderColor: "var(--mantine-color-placeholder)" };
const tickable = { ...small, styles: { input: edge, radio: edge } };

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontSizes: { xs: "0.8125rem", sm: "0.8125rem", md: "0.875rem", lg: "1rem", xl: "1.25rem" },
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.125rem" }, h2: { fontSize: "0.9375rem" }, h3: { fontSize: "0.8125rem" } },
  },
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  primaryColor: "brand",
  primaryShade: 6,
  colors: {
    // biome-ignore format: a scale reads best on one line
    brand: ["#eff1fe", "#dde1fb", "#bcc3f6", "#a3acf4", "#939df2", "#6672de", "#4653c9", "#3b46ad", "#313a90", "#272e73"],
    // biome-ignore format: a scale reads best on one line
    dark: ["#e4e5e9", "#c3c5cc", "#9b9ea8", "#8b8e99", "#2f3138", "#26282e", "#1d1f24", "#15161a", "#101114", "#0b0c0e"],
  },
  components: {
    Button: { defaultProps: { size: "xs", variant: "default" }, styles: { root: { fontWeight: 500 } } },
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Anchor: { defaultProps: { inherit: true, underline: "always" } },
    Text: { defaultProps: { size: "sm" } },
    Input: small,
    InputWrapper: { ...small, styles: { description: { fontSize: "0.75rem" }, error: { fontSize: "0.75rem" } } },
    TextInput: small,
    PasswordInput: small,
    NumberInput: { defaultProps: { size: "xs", hideControls: true } },
    Textarea: { defaultProps: { size: "xs", autosize: true } },
    NativeSelect: small,
    TagsInput: small,
    Checkbox: tickable,
    Radio: tickable,
    SegmentedControl: small,
    Notification: { defaultProps: { withBorder: true, closeButtonProps: { "aria-label": "Dismiss" } } },
    Modal: {
      defaultProps: { closeButtonProps: { "aria-label": "Close" } },
      styles: { title: { fontWeight: 600 }, content: { border: "1px solid var(--mantine-color-default-border)" } },
    },
  },
});

/** Mantine's own greys and reds are too faint for small text (WCAG AA). */
export const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "#1b1c20",
    "--mantine-color-dimmed": "#60646f",
    "--mantine-color-placeholder": "#70747f",
    "--mantine-color-error": "#c0262d",
    "--mantine-color-red-filled": "#c0262d",
    "--mantine-color-default-border": "#dcdee3",
    "--line": "#e9eaee",
    "--sunken": "#f7f7f9",
    "--hover": "#eeeff3",
    "--good": "#17703c",
    "--warn": "#92550a",
    "--bad": "#c0262d",
    "--busy": "#4653c9",
  },
  dark: {
    "--mantine-color-error": "#ff8a8a",
    "--mantine-color-red-filled": "#c0262d",
    "--line": "#25272d",
    "--sunken": "#101114",
    "--hover": "#202228",
    "--good": "#5ccb8a",
    "--warn": "#eab454",
    "--bad": "#ff8a8a",
    "--busy": "#939df2",
  },
});
