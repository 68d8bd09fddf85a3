use argree::parser::{BackendChoice, Download, Manifest, Pacer, Parser};

#[test]
fn tokens_are_those_of_the_hugging_face_tokenizer() {
    for model in ["essay", "multilingual"] {
        let file = |name| std::fs::read(format!("{}/models/{model}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let manifest = Manifest::parse(&file("manifest.json")).unwrap();
        let mut download = Download::new(&manifest.weights);
        download.push(&file("weights.safetensors"));
        let parser =
            pollster::block_on(Parser::load(manifest, download, BackendChoice::Cpu, Pacer::default())).unwrap();
        let mut stored: serde_json::Value = serde_json::from_slice(&file("pytorch-outputs.json")).unwrap();
        let cases: Vec<(String, Vec<u32>)> = serde_json::from_value(stored["tokenized"].take()).unwrap();
        assert!(cases.len() >= 3);
        for (text, expected) in cases {
            assert_eq!(parser.tokenizer().tokenize(&text, 0..text.len(), &[]).ids, expected, "{text}");
        }
    }
}
