//! Writes the TypeScript types and the catalogue into a folder. It runs natively, since in a browser's build the types' text
//! would be part of every download.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use dagsmith_jobs::api::{Catalogue, typescript_declarations};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: typescript FOLDER")?);
    let catalogue = serde_json::json!(Catalogue::default());
    let import = "import type { Catalogue } from \"./types.js\";";
    fs::write(
        folder.join("catalogue.ts"),
        format!("{import}\n\nexport const CATALOGUE: Catalogue = {catalogue:#};\n"),
    )?;
    Ok(fs::write(folder.join("types.ts"), typescript_declarations())?)
}
