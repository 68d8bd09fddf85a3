//! Gives libFuzzer's bytes to every reader, and whatever is read to the calls that follow. Any panic is a finding.
//!
//! An input is files with the byte 0x1C between them, each a line with its name and then its bytes.
#![no_main]

use argree::formats::{self, File, ReadOptions, WriteOptions};
use argree::model::{Corpus, Document, ProfileChoice};
use argree::parser::{BackendChoice, Download, Manifest, Pacer, Parser};
use argree::review::{self, Draft, ExportFormat, Model, Quotation};
use argree::rules::{self, CheckOptions};
use argree::{Result, adjudication, agreement, crowd};
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("ARGREE_FUZZ").unwrap_or_default());

fn files(input: &[u8]) -> Vec<File> {
    let file = |part: &[u8]| {
        let (name, rest) = part.split_at(part.iter().position(|&byte| byte == b'\n')?);
        Some(File { name: String::from_utf8_lossy(name).into(), bytes: rest[1..].into() })
    };
    input.split(|&byte| byte == 0x1C).filter_map(file).collect()
}

fn annotations(input: &[u8]) -> Result<()> {
    let mut corpus = formats::read(files(input), &ReadOptions::default())?;
    let options = agreement::AgreeOptions { resamples: Some(0), ..Default::default() };
    let _ = (agreement::agree(&corpus, &options), adjudication::overlay(&corpus, &options));
    let _ = crowd::crowd(&corpus, None, &Default::default());
    let format = ["argree", "brat", "aif", "xaif", "label-studio", "csv", "dot"][input.len() % 7];
    let _ = formats::write(&corpus, &WriteOptions { format: format.into() });
    let profile = ["scientific", "essay", "debate"][input.len() % 3];
    let options = CheckOptions { profile: Some(profile.into()), ..Default::default() };
    rules::check(&corpus, &options)?;
    rules::fix(&mut corpus, &options).map(drop)
}

fn profile(input: &[u8]) -> Result<()> {
    static CORPUS: LazyLock<Corpus> = LazyLock::new(|| {
        let file = File { name: "corpus.json".into(), bytes: include_bytes!("../tests/stored/corpus.json").into() };
        formats::read(vec![file], &ReadOptions::default()).expect("it is stored data")
    });
    files(input).into_iter().try_for_each(|file| {
        let profile = Some(ProfileChoice(formats::read_profile(file)?));
        rules::check(&CORPUS, &CheckOptions { profile, ..Default::default() }).map(drop)
    })
}

fn papers(input: &[u8]) -> Result<()> {
    static MODEL: LazyLock<Model> =
        LazyLock::new(|| Model::parse(include_bytes!("../models/review/model.json")).expect("it is the package's"));
    let papers = review::read_papers(files(input), Vec::new(), &Default::default())?.papers;
    review::plan(&papers, &MODEL)?;
    let text = String::from_utf8_lossy(input).into_owned();
    let mut quotations = Vec::new();
    for (paper, prompts) in papers.iter().zip(review::prompts(&papers, &Default::default(), &MODEL)?) {
        review::review_part(paper, &MODEL);
        review::summarise(&prompts, 50);
        let best = review::suggest(&prompts, &Default::default())?;
        quotations.extend(best.cited.into_iter().map(|own| Quotation { paper: own.paper, text: own.text }));
    }
    review::write_review(&Draft { text, quotations }, &papers, ExportFormat::Latex).map(drop)
}

/// The manifest is on the first line, and the text to parse on the second. The checksum is made to fit.
async fn model(input: &[u8]) -> Result<()> {
    let [manifest, text, weights] = Vec::from_iter(input.splitn(3, |&byte| byte == b'\n'))[..] else { return Ok(()) };
    let mut manifest = Manifest::parse(manifest)?;
    manifest.weights.bytes = weights.len();
    manifest.weights.sha256 = Sha256::digest(weights).iter().map(|byte| format!("{byte:02x}")).collect();
    let mut download = Download::new(&manifest.weights);
    download.push(weights);
    let mut parser = Parser::load(manifest, download, BackendChoice::Cpu, Pacer::default()).await?;
    let mut document = Document { text: Some(String::from_utf8_lossy(text).into()), ..Default::default() };
    document.annotations.push(parser.parse(&document, false).await?);
    parser.suggest(&document).await.map(drop)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = match TARGET.as_str() {
        "annotations" => annotations(input),
        "profile" => profile(input),
        "papers" => papers(input),
        "model" => pollster::block_on(model(input)),
        other => panic!("ARGREE_FUZZ names no target: {other}"),
    };
});
