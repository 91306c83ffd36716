import { useState } from "react";

/** Shows the link where the clipboard cannot be written. */
export function CopyLink({ link }: { link: string }) {
  const [last, setLast] = useState({ link: "", copied: false });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      setLast({ link, copied: true });
    } catch {
      setLast({ link, copied: false });
    }
  }
  const tried = last.link === link;
  return (
    <>
      <button type="button" onClick={copy}>
        Copy link
      </button>
      <span role="status">{tried && (last.copied ? "Copied" : "Copy it from here:")}</span>
      {tried && !last.copied && (
        <input readOnly aria-label="Link" value={link} onFocus={({ target }) => target.select()} />
      )}
    </>
  );
}
