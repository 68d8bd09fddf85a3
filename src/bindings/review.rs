//! The review assistant.

use super::files::{files_from_js, files_to_js};
use super::{from_js, from_value, to_js, to_value};
use crate::Result;
use crate::review::{
    self, Draft, DraftState, ExportFormat, Model, Paper, PaperExamples, PaperOptions, Papers, Plan, PromptOptions,
    Prompts, ReviewPart, Rouge, SuggestOptions, Summary, TopicExamples,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Paper[]")]
    pub type PaperList;
    #[wasm_bindgen(typescript_type = "string[]")]
    pub type Texts;
}

fn papers_from_js(papers: &PaperList) -> Result<Vec<Paper>> {
    from_value(papers, "papers")
}

fn paper_from_js(paper: &Ts<Paper>) -> Result<Paper> {
    let paper: Paper = from_js(paper, "paper")?;
    paper.check_limits().map(|()| paper)
}

#[wasm_bindgen]
pub struct RawModel(Model);

#[wasm_bindgen]
impl RawModel {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8]) -> Result<RawModel> {
        Model::parse(bytes).map(Self).map_err(|error| error.in_file(name))
    }

    pub fn plan(&self, papers: PaperList) -> Result<Ts<Plan>> {
        Ok(to_js(&review::plan(&papers_from_js(&papers)?, &self.0)?))
    }

    #[wasm_bindgen(js_name = reviewPart)]
    pub fn review_part(&self, paper: Ts<Paper>) -> Result<Ts<ReviewPart>> {
        Ok(to_js(&review::review_part(&paper_from_js(&paper)?, &self.0)))
    }

    #[wasm_bindgen(unchecked_return_type = "Prompts[]")]
    pub fn prompts(&self, papers: PaperList, options: Ts<PromptOptions>) -> Result<JsValue> {
        Ok(to_value(&review::prompts(&papers_from_js(&papers)?, &from_js(&options, "options")?, &self.0)?))
    }

    #[wasm_bindgen(js_name = citedSentences, unchecked_return_type = "Prompt[][]")]
    pub fn cited_sentences(&self, paper: Ts<Paper>, citances: Texts) -> Result<JsValue> {
        let citances: Vec<String> = from_value(&citances, "citing sentences")?;
        Ok(to_value(&review::cited_sentences(&paper_from_js(&paper)?, &citances, &self.0)?))
    }
}

#[wasm_bindgen(js_name = readPapers)]
pub fn read_papers(
    #[wasm_bindgen(unchecked_param_type = "InputFile[]")] files: JsValue,
    known: PaperList,
    options: Ts<PaperOptions>,
) -> Result<Ts<Papers>> {
    Ok(to_js(&review::read_papers(files_from_js(&files)?, papers_from_js(&known)?, &from_js(&options, "options")?)?))
}

#[wasm_bindgen(js_name = linkCitations, unchecked_return_type = "Citation[]")]
pub fn link_citations(paper: Ts<Paper>) -> Result<JsValue> {
    Ok(to_value(&review::link_citations(&paper_from_js(&paper)?)))
}

#[wasm_bindgen]
pub fn suggest(prompts: Ts<Prompts>, options: Ts<SuggestOptions>) -> Result<Ts<Prompts>> {
    Ok(to_js(&review::suggest(&from_js(&prompts, "prompts")?, &from_js(&options, "options")?)?))
}

#[wasm_bindgen]
pub fn summarise(
    prompts: Ts<Prompts>,
    #[wasm_bindgen(unchecked_param_type = "number")] words: JsValue,
) -> Result<Ts<Summary>> {
    Ok(to_js(&review::summarise(&from_js(&prompts, "prompts")?, from_value(&words, "number of words")?)))
}

#[wasm_bindgen]
pub fn rouge(
    #[wasm_bindgen(unchecked_param_type = "string")] candidate: JsValue,
    references: Texts,
) -> Result<Ts<Rouge>> {
    let candidate: String = from_value(&candidate, "candidate")?;
    Ok(to_js(&review::rouge(&candidate, &from_value::<Vec<String>>(&references, "references")?)?))
}

#[wasm_bindgen(js_name = inspectDraft)]
pub fn inspect_draft(draft: Ts<Draft>, papers: PaperList) -> Result<Ts<DraftState>> {
    Ok(to_js(&review::inspect_draft(&from_js(&draft, "draft")?, &papers_from_js(&papers)?)?))
}

#[wasm_bindgen(js_name = writeReview, unchecked_return_type = "Written")]
pub fn write_review(draft: Ts<Draft>, papers: PaperList, format: Ts<ExportFormat>) -> Result<JsValue> {
    let (files, notes) =
        review::write_review(&from_js(&draft, "draft")?, &papers_from_js(&papers)?, from_js(&format, "format")?)?;
    Ok(files_to_js(files, &notes))
}

#[wasm_bindgen(js_name = paperExamples)]
pub fn paper_examples(paper: Ts<Paper>) -> Result<Ts<PaperExamples>> {
    Ok(to_js(&review::paper_examples(&paper_from_js(&paper)?)))
}

#[wasm_bindgen(js_name = orderExamples, unchecked_return_type = "Row[]")]
pub fn order_examples(papers: PaperList) -> Result<JsValue> {
    Ok(to_value(&review::order_examples(&papers_from_js(&papers)?)))
}

#[wasm_bindgen(js_name = topicExamples)]
pub fn topic_examples(paper: Ts<Paper>, citances: Texts, summary: &str) -> Result<Ts<TopicExamples>> {
    let citances: Vec<String> = from_value(&citances, "citing sentences")?;
    Ok(to_js(&review::topic_examples(&paper_from_js(&paper)?, &citances, summary)?))
}
