use argree::parser::{BackendChoice, Manifest, Parser};

fn model_file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/models/essay/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn tokens_are_those_of_the_hugging_face_tokenizer() {
    let manifest = Manifest::parse(&model_file("manifest.json")).unwrap();
    let parser =
        pollster::block_on(Parser::load(manifest, &model_file("weights.safetensors"), BackendChoice::Cpu)).unwrap();
    let mut stored: serde_json::Value = serde_json::from_slice(&model_file("pytorch-outputs.json")).unwrap();
    let cases: [(String, Vec<u32>); 3] = serde_json::from_value(stored["tokenized"].take()).unwrap();
    for (text, expected) in cases {
        assert_eq!(parser.tokenizer().tokenize(&text, 0..text.len(), &[]).ids, expected, "{text}");
    }
}
