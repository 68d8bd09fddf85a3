// Five short papers and their records. They, their authors and their findings are made up.
import type { Named } from '../dropped.js';

interface Paper {
  title: string;
  year: number;
  /** The abstract, the introduction, the method, the results and the conclusion. `[key]` cites another. */
  parts: string[];
}

const HEADINGS = ['Abstract', '1 Introduction', '2 Method', '3 Results', '4 Conclusion'];

// prettier-ignore
const PAPERS: Record<string, Paper> = {
  survey: { title: 'Wild bees in orchards: a survey of the field', year: 2016, parts: [
    'We present a survey of forty field studies on wild bees in orchards. Fruit set rises with the number of wild bee species, whatever the number of hives. Nesting sites limit wild bees more often than flowers do.',
    'Growers pay for hives, but get much of their pollination for nothing. This paper asks what keeps wild bees in an orchard.',
    'We combine the studies in one model of fruit set, with a term for each region. We use the distance to rough ground as a measure of nesting sites.',
    'The results show that each further wild bee species adds 3% to the fruit set. Hives made no clear difference in cold springs.',
    'We conclude that orchards should be planned around nesting sites. Future work should follow single farms over several years.'] },
  hedges: { title: 'Hedges as nesting sites for wild bees', year: 2019, parts: [
    'We propose that hedges serve orchards mainly as nesting sites. Over three springs, hedges held four times as many nests as fences. Rows near a hedge set a fifth more fruit.',
    'A survey of forty studies found that nesting sites limit wild bees more often than flowers do [survey]. It did not say which sites matter most.',
    'We sampled twelve farms with emergence traps along hedges and fences. We estimate fruit set from marked branches in every third row.',
    'We found that the gain in fruit set fades within thirty metres of a hedge. Old hedges outperform young ones by a wide margin.',
    'These results suggest that a hedge every sixty metres would serve a whole orchard. We believe that old hedges deserve protection.'] },
  strips: { title: 'Flower strips feed wild bees after the blossom', year: 2021, parts: [
    'This paper investigates flower strips between orchard rows. Flower strips doubled the number of wild bees in the following spring, but only near nesting sites.',
    'Wild bee species add to fruit set whatever the number of hives [survey]. Hedges were shown to hold four times as many nests as fences [hedges].',
    'We use a paired design, in which half of each orchard is sown with flower strips. We compare the counts of wild bees on fixed walks.',
    'Our results show a gain of 12% in fruit set where strips lie near a hedge. Far from nesting sites we observed no gain.',
    'Overall, food and nesting sites must be provided together. Future research should test cheaper seed mixtures.'] },
  sound: { title: 'Counting insects by sound with cheap recorders', year: 2022, parts: [
    'We introduce a method for counting flying insects from cheap sound recorders. A small classifier tells bees from flies by their wing beats. It matches a trained observer at a tenth of the cost.',
    'Emergence traps, as used to count nests along hedges [hedges], need weekly visits. The key idea of our work is to listen instead.',
    'Our method uses the harmonics of each wing beat as features. We train the classifier on two hundred hours of labelled sound.',
    'We evaluate the classifier on recordings from six orchards. It achieves an accuracy of 91% in calm weather.',
    'In summary, sound recorders make season-long counts affordable. We hope to make them work in wind as well.'] },
  maps: { title: 'Mapping insects across a farm with sound recorders', year: 2024, parts: [
    'We describe a network of sound recorders that maps insects across a farm, hour by hour. The maps show that wild bees spread along hedges before they enter the rows.',
    'A small classifier can tell bees from flies by their wing beats [sound]. The benefit of a hedge is known to fade within thirty metres [hedges]. Flower strips help only near nesting sites [strips].',
    'Our system combines eighty recorders with a model of how bees move. We estimate the density of bees by smoothing over space and time.',
    'We show that the maps predict fruit set better than the distance to a hedge does. The error falls by 27% on held-out rows.',
    'These findings suggest that growers could place new hedges by such maps. We conclude that the network repays its cost in two seasons.'] },
};

const authorOf = (key: string) => `Made-up Group ${'ABCDE'[Object.keys(PAPERS).indexOf(key)]}`;

function markdown({ title, parts }: Paper): string {
  const cited: string[] = [];
  const sections = parts.map(
    (text, at) => `## ${HEADINGS[at]}\n\n${text.replace(/\[(\w+)\]/g, (_, key: string) => `[${cited.push(key)}]`)}`,
  );
  const references = cited.map(
    (key, at) => `[${at + 1}] ${authorOf(key)}. (${PAPERS[key]!.year}). ${PAPERS[key]!.title}. Made-up Letters.`,
  );
  const handbook = `[${cited.length + 1}] Made-up Group F. (2010). A handbook of orchard pollination. Made-up Press.`;
  return [`# ${title}`, ...sections, '## References', ...references, handbook].join('\n\n');
}

export function paperFiles(): Named[] {
  const records = Object.entries(PAPERS).map(
    ([key, { title, year }]) =>
      `@article{${key}, title = {${title}}, author = {{${authorOf(key)}}}, year = {${year}}, journal = {Made-up Letters}}`,
  );
  return [
    ['papers.bib', new Blob([records.join('\n')])],
    ...Object.entries(PAPERS).map(([key, paper]): Named => [`${key}.md`, new Blob([markdown(paper)])]),
  ];
}
