import type { Picture } from "../network/figure/picture";
import { SavedFigure } from "../network/SavedFigure";

export function Figure({
  title,
  picture,
  caption,
}: {
  title: string;
  picture?: Picture | null;
  caption: string;
}) {
  return (
    picture && (
      <figure className="drawing">
        <SavedFigure title={title} {...picture} />
        <figcaption className="note">{caption}</figcaption>
      </figure>
    )
  );
}
