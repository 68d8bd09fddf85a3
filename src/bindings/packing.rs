//! Documents from JavaScript, whose plain units and arguments come as numbers. `www/api/packing.ts` has the layout.

use super::ratings::get;
use super::{from_value, set};
use crate::Result;
use crate::model::{Argument, Corpus, Kind, Unit};
use js_sys::{Array, Object, Uint32Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../api/packing.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = packDocuments)]
    fn pack_documents(documents: JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_name = packRatings)]
    pub fn pack_ratings(rows: &JsValue) -> Result<JsValue, JsValue>;
}

struct Packed {
    names: Vec<String>,
    codes: std::vec::IntoIter<u32>,
}

impl Packed {
    fn number(&mut self) -> usize {
        self.codes.next().unwrap_or_default() as usize
    }

    fn optional(&mut self) -> Option<String> {
        let index = self.number().checked_sub(1)?;
        self.names.get(index).cloned()
    }

    fn name(&mut self) -> String {
        self.optional().unwrap_or_default()
    }

    fn unit(&mut self) -> Unit {
        let (id, start, end) = (self.name(), Some(self.number() as i64), Some(self.number() as i64));
        Unit { id, start, end, label: self.optional(), text: self.optional(), ..Unit::default() }
    }

    fn argument(&mut self) -> Argument {
        Argument {
            id: self.name(),
            premises: (0..self.number()).map(|_| self.name()).collect(),
            conclusion: self.name(),
            kind: Kind::ALL.get(self.number()).copied().unwrap_or_default(),
            label: self.optional(),
            scheme: self.optional(),
            ..Argument::default()
        }
    }
}

pub fn unpack(corpus: &JsValue) -> Result<Corpus> {
    let Some(parts) = pack_documents(get(corpus, "documents")).ok().filter(|parts| parts.get(0).is_object()) else {
        return from_value(corpus, "corpus");
    };
    let rest = Object::assign(&Object::new(), corpus.unchecked_ref()).into();
    set(&rest, "documents", parts.get(0));
    let mut corpus: Corpus = from_value(&rest, "corpus")?;
    let codes = parts.get(2).unchecked_into::<Uint32Array>().to_vec().into_iter();
    let mut packed = Packed { names: from_value(&parts.get(1), "corpus")?, codes };
    while packed.codes.len() > 0 {
        let [document, place, units, arguments] = [(); 4].map(|()| packed.number());
        let Some(work) = corpus.documents.get_mut(document).and_then(|own| own.annotations.get_mut(place)) else {
            break;
        };
        work.units = (0..units).map(|_| packed.unit()).collect();
        work.arguments = (0..arguments).map(|_| packed.argument()).collect();
    }
    Ok(corpus)
}
