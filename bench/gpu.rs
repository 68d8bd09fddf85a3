//! `cargo run --release --example gpu [MODEL]`: the encoder's shaders on this machine's GPU, through native wgpu.

use argree::parser::{BackendChoice, Download, Manifest, Pacer, Parser};
use std::path::PathBuf;
use std::time::Instant;

/// The last is an essay's five paragraphs, each with its title.
const JOBS: [&[usize]; 4] = [&[16], &[128], &[512], &[80, 120, 120, 100, 60]];
const ROUNDS: usize = 201;

fn median(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or("unknown".into(), |value| format!("{value:.2}"))
}

async fn run() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap_or("models/essay".into()));
    let manifest = Manifest::parse(&std::fs::read(folder.join("manifest.json"))?)?;
    let mut download = Download::new(&manifest.weights);
    download.push(&std::fs::read(folder.join(&manifest.weights.file))?);
    let mut parser = Parser::load(manifest, download, BackendChoice::Webgpu, Pacer::default()).await?;
    let checks = parser.check_kernels().await?;
    if let Some(check) = checks.iter().find(|check| !check.passed) {
        return Err(format!("this GPU gives wrong results: {check:?}").into());
    }
    let error = checks.iter().map(|check| check.error).fold(0.0, f32::max);
    println!("The kernels are within {error:.0e} of their twins.");
    println!("{}; median ms\ntokens\tdevice\twall\tdispatches\tbytes sent\tbytes read", parser.backend().device);
    for lengths in JOBS {
        let sequences = Vec::from_iter(lengths.iter().map(|&length| Vec::from_iter((1000..).take(length))));
        parser.encode(&sequences).await?;
        let (mut device, mut wall, mut pass) = (Vec::new(), Vec::new(), Default::default());
        for _ in 0..ROUNDS {
            let started = Instant::now();
            parser.encode(&sequences).await?;
            wall.push(1e3 * started.elapsed().as_secs_f64());
            pass = parser.last_gpu_pass().ok_or(parser.backend().reason)?;
            device.extend(pass.milliseconds);
        }
        let (tokens, device, wall) = (lengths.iter().sum::<usize>(), median(device), median(wall));
        println!("{tokens}\t{device}\t{wall}\t{}\t{}\t{}", pass.dispatches, pass.bytes_sent, pass.bytes_read);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    pollster::block_on(run())
}
