//! Merging ratings: categories by a model, and a numeric scale by its mean.

use super::assessment::{Assessment, Standing};
use super::models::{Ballot, Verdict};
use super::statistics::Correlation;
use super::workers::{Evidence, Turn};
use super::{Crowd, Doubt, ItemLabel, Job, Method};
use crate::agreement::labels::{self, Categories, Coefficient, Rated, RatingTable, ScaleOptions, Table};
use crate::agreement::measure::{Mean, Scope};
use crate::agreement::sample::Sample;
use crate::agreement::{AgreeOptions, Level, Measure, Weights};
use crate::model::{Corpus, RatingLabel, Ratings, Role};
use crate::text::{excerpt, first_few};
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;

/// The crowd's ratings, in the order of the items.
struct Answers<'a> {
    ratings: &'a Ratings,
    people: Vec<&'a str>,
    rows: Vec<u32>,
    table: Table,
    categories: Categories,
    /// For each category, and then for each label that only gold has.
    labels: Vec<RatingLabel>,
    known: Vec<Option<u32>>,
}

impl<'a> Answers<'a> {
    fn new(corpus: &'a Corpus, job: &Job, warnings: &mut Vec<String>) -> Result<Self> {
        let (ratings, options) =
            (&corpus.ratings, AgreeOptions { exclude: job.options.exclude.clone(), ..AgreeOptions::default() });
        let (rows, mut is_active) = (Sample::new(corpus, &options).rows(), vec![false; ratings.annotator_names.len()]);
        rows.iter().for_each(|&row| is_active[ratings.annotators[row as usize] as usize] = true);
        let mut people: Vec<&str> =
            ratings.annotator_names.iter().zip(is_active).filter(|own| own.1).map(|own| own.0.as_str()).collect();
        people.sort_unstable();
        let (order, scale) = (
            Vec::from_iter(0..ratings.item_names.len() as u32),
            ScaleOptions { level: Some(Level::Nominal), ..ScaleOptions::default() },
        );
        let RatingTable { table, categories, codes, merged } =
            RatingTable::new(ratings, rows.clone(), &people, &order, scale)?;
        warnings.extend((merged > 0).then(|| format!("Ratings that repeat an earlier one, counted once: {merged}.")));
        let mut labels = vec![RatingLabel::Number(0.0); categories.count];
        ratings
            .labels
            .iter()
            .zip(codes)
            .for_each(|(label, code)| code.into_iter().for_each(|code| labels[code as usize] = label.clone()));
        let mut answers = Self { ratings, people, rows, table, categories, labels, known: Vec::new() };
        answers.learn(ratings, true)?;
        if let Some(gold) = job.gold.map(|gold| &gold.ratings) {
            let found = answers.learn(gold, gold.roles.contains(&Role::Gold))?;
            job.check_gold(found)?;
        }
        Ok(answers)
    }

    /// Takes ratings as the right answers: all, or those with the role. Gives how many are of the crowd's items.
    fn learn(&mut self, gold: &Ratings, by_role: bool) -> Result<usize> {
        let mut codes: FxHashMap<String, u32> = self.labels.iter().map(labels::name).zip(0..).collect();
        let is_gold = |&row: &usize| !by_role || gold.roles.get(row) == Some(&Role::Gold);
        let mut found = 0;
        for row in (0..gold.len()).filter(is_gold).map(|row| gold.row(row)) {
            let (Some(item), name) = (self.ratings.item_names.get_index_of(row.item), labels::name(row.label)) else {
                continue;
            };
            if name.is_empty() {
                continue;
            }
            let code = *codes.entry(name).or_insert_with(|| {
                self.labels.push(row.label.clone());
                self.labels.len() as u32 - 1
            });
            self.known.resize(self.table.item_count(), None);
            if self.known[item].replace(code).is_some_and(|earlier| earlier != code) {
                return Err(ErrorCode::ConflictingInput
                    .because(format!("item {} has two different gold labels", excerpt(row.item))));
            }
            found += 1;
        }
        Ok(found)
    }

    /// Alpha, and raw agreement, at some level.
    fn coefficients(&self, categories: &Categories) -> [Measure; 2] {
        let mut estimates = Rated::new(&self.table, categories)
            .estimates(&[Coefficient::Alpha, Coefficient::Percent], Scope::default());
        [0, 1].map(|at| std::mem::take(&mut estimates[at].measure))
    }

    /// Whether numbers are a scale, not codes: they are not whole, or far apart, or misses tend to be near ones.
    fn look_like_scale(&self, numbers: &[f64], interval: &Categories) -> bool {
        let (count, range) = (numbers.len(), numbers[numbers.len() - 1] - numbers[0]);
        if numbers.iter().any(|number| number.fract() != 0.0) || count < 4 {
            return count > 2 && (numbers.iter().any(|number| number.fract() != 0.0) || range > 10.0);
        }
        let [as_names, as_scale] =
            [&self.categories, interval].map(|own| self.coefficients(own)[0].value.unwrap_or_default());
        as_scale - as_names > 0.1 || (as_names < 0.2 && (count > 10 || range > 10.0))
    }

    fn turns(&self, score: impl Fn(u32, u32) -> f64) -> Vec<Turn> {
        let mut turns = Vec::with_capacity(self.table.values.len());
        for item in self.table.items() {
            let (task, right) = (item.index as u32, self.known.get(item.index).copied().flatten());
            let turn = |[worker, answer]: [u32; 2]| Turn {
                worker,
                task,
                seconds: f32::NAN,
                score: right.map_or(f64::NAN, |right| score(answer, right)),
            };
            turns.extend(self.table.ratings(&item).map(turn));
        }
        let Ratings { items, annotators, annotator_names, seconds, .. } = self.ratings;
        for row in self.rows.iter().map(|&row| row as usize).take_while(|_| !seconds.is_empty()) {
            let own = &mut turns[self.table.item(items[row] as usize).ratings];
            let name = annotator_names[annotators[row] as usize].as_str();
            if let Ok(at) = own.binary_search_by_key(&name, |turn| self.people[turn.worker as usize]) {
                own[at].seconds = seconds[row] as f32;
            }
        }
        turns
    }

    fn categories(&self, job: &Job, crowd: &mut Crowd) -> Result<()> {
        let names: Vec<String> = self.labels.iter().map(labels::name).collect();
        let ballot = Ballot {
            table: &self.table,
            workers: self.people.len(),
            ranks: job.ranks(&names),
            none: None,
            known: &self.known,
        };
        let settings = job.settings(&ballot, crowd);
        if !self.known.is_empty() {
            let unaided = Ballot { known: &[], ranks: ballot.ranks.clone(), ..ballot }.merge(settings)?;
            let is_right = |(item, verdict): (labels::Item, &Verdict)| {
                self.known[item.index]
                    .filter(|_| !item.ratings.is_empty())
                    .map(|right| Some(f64::from(verdict.label == Some(right))))
            };
            let accuracy: Mean = self.table.items().zip(&unaided).filter_map(is_right).collect();
            crowd.measures.0.insert("gold.accuracy".into(), accuracy.finish("no test item was rated"));
            let given: Vec<&String> = names[self.categories.count..].iter().collect();
            crowd.warnings.extend(
                (!given.is_empty()).then(|| format!("Gold labels that no worker gave: {}.", first_few(&given))),
            );
        }
        for (item, verdict) in
            self.table.items().zip(ballot.merge(settings)?).filter(|(item, _)| !item.ratings.is_empty())
        {
            let (name, votes) = (&self.ratings.item_names[item.index], item.ratings.len());
            let label = verdict.label.map(|label| self.labels[label as usize].clone());
            if let Some(need) = super::need(verdict.confidence, votes).filter(|_| ballot.known(item.index).is_none()) {
                crowd.review.push(Doubt {
                    task: name.clone(),
                    part: None,
                    need,
                    confidence: verdict.confidence,
                    votes,
                    why: None,
                });
            }
            crowd.labels.push(ItemLabel { item: name.clone(), label, confidence: verdict.confidence });
        }
        Ok(())
    }

    /// An item's confidence is its mean's reliability: one less its squared standard error over the variance of all ratings.
    fn means(&self, numbers: &[f64], crowd: &mut Crowd) -> Vec<Option<Standing>> {
        let largest = numbers.iter().fold(f64::MIN_POSITIVE, |most, number| number.abs().max(most));
        // A power of two changes no digit, and keeps squares from overflowing.
        let unit = largest.log2().floor().exp2();
        let of = |value: &u32| numbers[*value as usize] / unit;
        let moments = |values: &[u32]| {
            let mean = values.iter().map(of).sum::<f64>() / values.len() as f64;
            (
                mean,
                values.iter().map(|value| (of(value) - mean).powi(2)).sum::<f64>() / (values.len() - 1).max(1) as f64,
            )
        };
        let (variance, mut workers, mut gold) =
            (moments(&self.table.values).1, vec![Correlation::default(); self.people.len()], Correlation::default());
        for item in self.table.items().filter(|item| !item.ratings.is_empty()) {
            let ((mean, spread), votes) = (moments(self.table.values(&item)), item.ratings.len());
            for [worker, value] in self.table.ratings(&item).filter(|_| votes > 1) {
                workers[worker as usize].add([of(&value), (mean * votes as f64 - of(&value)) / (votes - 1) as f64]);
            }
            let (name, right) = (&self.ratings.item_names[item.index], self.known.get(item.index).copied().flatten());
            right.into_iter().for_each(|right| gold.add([mean, of(&right)]));
            let doubt = if spread > 0.0 { (spread / votes as f64 / variance).min(1.0) } else { f64::from(votes == 1) };
            let (label, confidence) = (Some(RatingLabel::Number(mean * unit)), 1.0 - doubt);
            crowd.review.extend(super::need(confidence, votes).map(|need| Doubt {
                task: name.clone(),
                part: None,
                need,
                confidence,
                votes,
                why: None,
            }));
            crowd.labels.push(ItemLabel { item: name.clone(), label, confidence });
        }
        if gold.n > 0.0 {
            let r = Measure::of(gold.r(), gold.n as usize, "it needs three test items, with different values");
            crowd.measures.0.insert("gold.correlation".into(), Measure { interval: gold.interval(), ..r });
        }
        workers.iter().map(|own| Some(Standing { value: own.r()?, interval: own.interval()?, trials: own.n })).collect()
    }
}

pub fn merge(corpus: &Corpus, job: &Job) -> Result<Crowd> {
    let mut crowd = Crowd::default();
    let answers = Answers::new(corpus, job, &mut crowd.warnings)?;
    let numbers =
        answers.labels.iter().map(labels::number).collect::<Option<Vec<f64>>>().filter(|numbers| !numbers.is_empty());
    let given = numbers.as_ref().map(|numbers| &numbers[..answers.categories.count]).filter(|given| !given.is_empty());
    let interval =
        given.map(|given| Categories::numeric(given.into(), Level::Interval, Weights::default())).transpose()?;
    let is_scale = match (job.method(), job.options.level, given.zip(interval.as_ref())) {
        (Some(Method::Mean), _, None) | (None, Some(Level::Interval | Level::Ratio), None) => {
            return Err(ErrorCode::InvalidArgument.because("a mean needs labels that are all numbers"));
        }
        (Some(method), ..) => method == Method::Mean,
        (_, _, None) => false,
        (_, Some(level), _) => level != Level::Nominal,
        (_, _, Some((given, interval))) => {
            let is_scale = answers.look_like_scale(given, interval);
            let (taken, other) =
                if is_scale { ("a scale, and averaged", "nominal") } else { ("codes, and voted on", "interval") };
            crowd.warnings.extend((given.len() > 2).then(|| {
                format!("The labels are numbers, and were taken as {taken}; --level {other} says otherwise.")
            }));
            is_scale
        }
    };
    let [alpha, percent] = answers.coefficients(interval.as_ref().filter(|_| is_scale).unwrap_or(&answers.categories));
    crowd.measures.0.extend([("labels.alpha".into(), alpha), ("labels.percent".into(), percent)]);

    let (turns, standings) = if let Some(numbers) = numbers.filter(|_| is_scale) {
        crowd.method = Method::Mean;
        let positions = labels::normalised(&numbers);
        (
            answers.turns(|answer, right| 1.0 - (positions[answer as usize] - positions[right as usize]).abs()),
            Some(answers.means(&numbers, &mut crowd)),
        )
    } else {
        answers.categories(job, &mut crowd)?;
        (answers.turns(|answer, right| f64::from(answer == right)), None)
    };
    let consensus = &mut crowd.consensus.ratings;
    consensus.item_names.reserve(crowd.labels.len());
    let annotator = consensus.annotator(Role::Consensus.name());
    for ItemLabel { item, label, .. } in &crowd.labels {
        if let Some(label) = label {
            let codes = [consensus.item(item), annotator, consensus.label(label.clone())];
            consensus.push(codes, Role::Consensus, None);
        }
    }
    let assessments =
        [Assessment::new(&answers.table, answers.people.len(), if is_scale { &[] } else { &answers.known }, 1.0)];
    let evidence =
        Evidence { people: &answers.people, turns, assessments: &assessments, standings, grading: job.grading };
    job.assess(&evidence, |item| &corpus.ratings.item_names[item], &mut crowd);
    Ok(crowd)
}
