//! Writes the JavaScript bindings of a WebAssembly build. It shares the engine's lock file, so it
//! always matches the wasm-bindgen that the engine was compiled with.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("dagsmith")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(std::env::var_os("DAGSMITH_PROFILE").is_none())
        .generate_output()?;
    Ok(output.emit(folder)?)
}
