//! The parser. Its calls must not overlap; www/api/parser.ts queues them.

use super::{documents_from_js, from_js, from_value, to_js, to_value};
use crate::model::{Annotation, Corpus, Document};
use crate::parser::{
    self, BackendChoice, BackendInUse, Download, Manifest, OpinionOptions, Pacer, ParserScores, PassReport, Pause,
    Tokenizer,
};
use crate::{Error, ErrorCode, Result};
use js_sys::{Function, Promise};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(js_name = cpuIsSound)]
pub async fn cpu_is_sound() -> bool {
    parser::cpu_is_sound().await
}

#[wasm_bindgen(js_name = readManifest)]
pub fn read_manifest(name: &str, bytes: &[u8]) -> Result<Ts<Manifest>> {
    Ok(to_js(&Manifest::parse(bytes).map_err(|error| error.in_file(name))?))
}

#[wasm_bindgen(unchecked_return_type = "Example[]")]
pub fn examples(corpus: Ts<Corpus>, vocabulary: &str, connectives: &str) -> Result<JsValue> {
    Ok(to_value(&parser::examples(&documents_from_js(&corpus)?, &Tokenizer::new(vocabulary, connectives)?)?))
}

#[wasm_bindgen]
pub struct RawDownload(Download);

#[wasm_bindgen]
impl RawDownload {
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: Ts<Manifest>) -> Result<RawDownload> {
        Ok(Self(Download::new(&from_js(&manifest, "manifest")?.weights)))
    }

    pub fn push(&mut self, piece: &[u8]) {
        self.0.push(piece);
    }
}

fn pacer(pace: Function) -> Pacer {
    Pacer::new(move || {
        let wait = JsFuture::from(pace.call0(&JsValue::NULL).ok()?.dyn_into::<Promise>().ok()?);
        let cancelled = |_| ErrorCode::InvalidArgument.because("the call was cancelled");
        Some(Box::pin(async move { wait.await.map(drop).map_err(cancelled) }) as Pause)
    })
}

#[wasm_bindgen]
pub struct RawParser(parser::Parser);

#[wasm_bindgen]
impl RawParser {
    /// `name` is the weights' file, for errors. Work waits whenever `pace` gives a promise, and ends if that rejects.
    pub async fn load(
        manifest: Ts<Manifest>,
        name: String,
        download: RawDownload,
        backend: Ts<BackendChoice>,
        #[wasm_bindgen(unchecked_param_type = "() => Promise<void> | undefined")] pace: Function,
    ) -> Result<RawParser> {
        let loaded = parser::Parser::load(
            from_js(&manifest, "manifest")?,
            download.0,
            from_js(&backend, "backend")?,
            pacer(pace),
        )
        .await;
        let located = |error: Error| if error.code == ErrorCode::InvalidModel { error.in_file(&name) } else { error };
        loaded.map(Self).map_err(located)
    }

    pub fn backend(&self) -> Ts<BackendInUse> {
        to_js(&self.0.backend())
    }

    pub async fn parse(&mut self, document: Ts<Document>, given_units: bool) -> Result<Ts<Annotation>> {
        Ok(to_js(&self.0.parse(&from_js(&document, "document")?, given_units).await?))
    }

    pub async fn complete(&mut self, document: Ts<Document>) -> Result<Ts<Annotation>> {
        Ok(to_js(&self.0.complete(&from_js(&document, "document")?).await?))
    }

    #[wasm_bindgen(js_name = lastGpuPass)]
    pub fn last_gpu_pass(&self) -> Option<Ts<PassReport>> {
        self.0.last_gpu_pass().map(|report| to_js(&report))
    }

    pub fn forget(&mut self) {
        self.0.forget();
    }

    #[wasm_bindgen(unchecked_return_type = "Suggestions[]")]
    pub async fn suggest(&mut self, document: Ts<Document>) -> Result<JsValue> {
        Ok(to_value(&self.0.suggest(&from_js(&document, "document")?).await?))
    }

    #[wasm_bindgen(js_name = secondOpinion, unchecked_return_type = "Opinion[]")]
    pub async fn second_opinion(&mut self, document: Ts<Document>, options: Ts<OpinionOptions>) -> Result<JsValue> {
        Ok(to_value(&self.0.second_opinion(&from_js(&document, "document")?, &from_js(&options, "options")?).await?))
    }

    #[wasm_bindgen(unchecked_return_type = "ParagraphLogits[]")]
    pub async fn logits(&mut self, document: Ts<Document>, given_units: bool) -> Result<JsValue> {
        Ok(to_value(&self.0.logits(&from_js(&document, "document")?, given_units).await?))
    }

    pub async fn encode(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number[][]")] sequences: JsValue,
    ) -> Result<Vec<f32>> {
        self.0.encode(&from_value::<Vec<Vec<u32>>>(&sequences, "sequences")?).await
    }

    pub async fn evaluate(&mut self, corpus: Ts<Corpus>) -> Result<Ts<ParserScores>> {
        Ok(to_js(&self.0.evaluate(&documents_from_js(&corpus)?).await?))
    }

    #[wasm_bindgen(js_name = checkKernels, unchecked_return_type = "KernelCheck[]")]
    pub async fn check_kernels(&mut self) -> Result<JsValue> {
        Ok(to_value(&self.0.check_kernels().await?))
    }
}
