import { memo, type ReactElement, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { visible } from "./format.ts";
import { External } from "./links.tsx";
import classes from "./text.module.css";
import { Copyable } from "./text.tsx";

/** Parsing some Markdown takes quadratic time, so a longer text is shown as it was typed. */
const MAX_PARSED = 20_000;

const Heading = ({ children }: { children?: ReactNode }): ReactNode => (
  <p>
    <strong>{children}</strong>
  </p>
);

const components: Components = {
  a: ({ href, children }) => <External href={href}>{children}</External>,
  // Loading an image would tell its host who read the message, and can carry data out in its address.
  img: ({ src, alt }) => <External href={String(src)}>Image: {alt || String(src)}</External>,
  pre: ({ children }) => (
    <Copyable what="code">
      {String((children as ReactElement<{ children?: string }>).props.children ?? "").trimEnd()}
    </Copyable>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
  // A message's headings are not the page's.
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, Heading])),
};

/** Others' Markdown. HTML in it is shown as text. */
export const Markdown = memo(function Markdown({ children }: { children: string }): ReactNode {
  const text = visible(children);
  if (text.length > MAX_PARSED) return <div className={classes.plain}>{text}</div>;
  return (
    <div className={classes.markdown}>
      <ReactMarkdown remarkPlugins={[remarkGfm, remarkBreaks]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
