// What the library's measures and causes are called, and what they mean.
import { phrasebook } from './language.js';

// prettier-ignore
export const measureName = phrasebook({
  'units.jaccard': ['Units', 'Фрагменты', 'ユニット'],
  'links.jaccard': ['Links', 'Связи', 'リンク'],
  'links.alpha': ['Links beyond chance', 'Связи сверх случайного', 'リンク（偶然を除く）'],
  'schemes.match': ['Schemes', 'Схемы', 'スキーム'],
  'relations.match': ['Relations', 'Отношения', '関係'],
  'labels.alpha': ['Labels', 'Метки', 'ラベル'],
  'labels.percent': ['Same label', 'Совпадение меток', 'ラベルの一致率'],
  'labels.cohen': ['Cohen’s kappa', 'Каппа Коэна', 'コーエンのカッパ'],
  'labels.ac1': ['Gwet’s AC1', 'AC1 Гвета', 'GwetのAC1'],
  'spans.u-alpha': ['Spans', 'Отрезки', 'スパン'],
  'sentences.f1': ['Sentences', 'Предложения', '文'],
  'gold.accuracy': ['Consensus on gold', 'Консенсус и эталон', '合意と正解'],
  'gold.correlation': ['Consensus on gold', 'Консенсус и эталон', '合意と正解'],
  'gold.score': ['Consensus on gold', 'Консенсус и эталон', '合意と正解'],
});

// prettier-ignore
export const measureMeaning = phrasebook({
  'units.jaccard': ['Of the units that either of two annotators marked, the share that both did.', 'Доля общих фрагментов среди выделенных хотя бы одним из двух разметчиков.', '2人のどちらかが付けたユニットのうち、両者が付けた割合です。'],
  'links.jaccard': ['Of the links between units that both have, the share that both drew.', 'Доля общих связей среди связей между общими фрагментами.', '共通のユニット間のリンクのうち、両者が引いた割合です。'],
  'links.alpha': ['Agreement on each unit’s target: 0 is chance, 1 is perfect.', 'Согласие в выборе цели связи: 0 — случайное, 1 — полное.', 'リンク先の一致度です。0は偶然と同じ、1は完全一致です。'],
  'schemes.match': ['Of the shared links with schemes, the share with the same one.', 'Доля общих связей с одной и той же схемой.', 'スキーム付きの共通リンクのうち、同じスキームの割合です。'],
  'relations.match': ['Of the shared links, the share with the same relation.', 'Доля общих связей с одним и тем же отношением.', '共通リンクのうち、関係が同じものの割合です。'],
  'labels.alpha': ['Krippendorff’s alpha on the labels: 0 is chance, 1 is perfect.', 'Альфа Криппендорфа по меткам: 0 — случайное согласие, 1 — полное.', 'ラベルのクリッペンドルフのアルファです。0は偶然と同じ、1は完全一致です。'],
  'labels.percent': ['How often two annotators give the same label, chance included.', 'Как часто двое ставят одну метку, включая случайные совпадения.', '2人が同じラベルを付ける割合です（偶然の一致を含みます）。'],
  'labels.ac1': ['Agreement beyond chance, which stays steady when one label is far the commonest.', 'Согласие сверх случайного, устойчивое к преобладанию одной метки.', '偶然を除いた一致度で、ラベルに偏りがあっても安定します。'],
  'spans.u-alpha': ['Agreement on which characters have which label: 0 is chance, 1 is perfect.', 'Согласие в том, какие знаки несут какую метку: 0 — случайное, 1 — полное.', 'どの文字にどのラベルを付けるかの一致度です。0は偶然と同じ、1は完全一致です。'],
  'sentences.f1': ['F1 between two annotators on the labels of sentences.', 'F1 между двумя разметчиками по меткам предложений.', '文のラベルについての、2人の間のF1です。'],
  'gold.accuracy': ['The share of test items that the merged answers get right.', 'Доля контрольных объектов с верным сводным ответом.', '統合した回答がテスト項目に正解した割合です。'],
  'gold.correlation': ['The correlation of the mean ratings with the gold ones.', 'Корреляция средних оценок с эталонными.', '平均評定と正解との相関です。'],
  'gold.score': ['The merged annotation’s mean score on test questions.', 'Средний балл сводной разметки на контрольных заданиях.', '統合したアノテーションの、テスト問題での平均点です。'],
});

// prettier-ignore
export const causeName = phrasebook({
  'reversed': ['A link is reversed', 'Связь развёрнута', 'リンクの向きが逆'],
  'intermediate-unit': ['One has a step in between', 'У одного есть промежуточный шаг', '片方に中間のユニットがある'],
  'serial-vs-parallel': ['Serial against parallel', 'Последовательно или параллельно', '直列か並列か'],
  'other-target': ['Another conclusion', 'Другое заключение', '結論が異なる'],
  'link-missing': ['Only one drew the link', 'Связь есть только у одного', '片方だけのリンク'],
  'split-unit': ['One unit against several', 'Один фрагмент или несколько', 'ユニットの分割が異なる'],
  'boundary-differs': ['Other boundaries', 'Разные границы', '範囲が異なる'],
  'missed-leaf': ['Only one marked a leaf', 'Лист есть только у одного', '片方だけの末端ユニット'],
  'missed-inner': ['Only one marked an inner unit', 'Внутренний фрагмент только у одного', '片方だけの中間ユニット'],
  'label-differs': ['Another label', 'Другая метка', 'ラベルが異なる'],
  'linked-vs-convergent': ['Linked against convergent', 'Совместные или независимые посылки', '連結か収束か'],
  'kind-differs': ['Another kind of link', 'Другой вид связи', 'リンクの種類が異なる'],
  'scheme-same-group': ['Another scheme of the same group', 'Другая схема той же группы', '同じ群の別スキーム'],
  'scheme-other-group': ['A scheme of another group', 'Схема другой группы', '別の群のスキーム'],
  'main-differs': ['Another main thesis', 'Другой главный тезис', '主論題が異なる'],
});

/** In English the library words its advice itself, with the figures; that is `{0}`. */
// prettier-ignore
export const remedy = phrasebook({
  'reversed': ['{0}', 'Проверяйте каждую связь, читая её как «заключение, потому что посылка».', '各リンクを「結論、なぜなら前提」と読んで確かめてください。'],
  'intermediate-unit': ['{0}', 'Согласуйте внутренние фрагменты до связей и ищите промежуточный шаг, прежде чем провести длинную связь.', 'リンクの前に中間のユニットを合意し、長いリンクを引く前に途中の段階を探してください。'],
  'serial-vs-parallel': ['{0}', 'В сомнении присоединяйте параллельно; цепочка нужна, только если одна посылка явно обосновывает другую.', '迷ったら並列につなぎ、前提が別の前提を明らかに支える場合だけ直列にしてください。'],
  'other-target': ['{0}', 'Связывайте фрагменты абзаца с одной его вершиной, а между абзацами — только вершины; выбирайте ближайшее подходящее заключение.', '段落内のユニットは段落の中心に、段落間は中心どうしだけをつなぎ、当てはまる最も近い結論を選んでください。'],
  'link-missing': ['{0}', 'Требуйте пути от каждого фрагмента к главному тезису и проверяйте это во время разметки.', 'すべてのユニットから主論題への経路を必須とし、作業中に確認してください。'],
  'split-unit': ['{0}', 'Укажите, когда однородные части и соседние предложения — один фрагмент, или задайте сегменты заранее.', '並列の節や連続する文をいつ1つのユニットとするかを定めるか、区切りを事前に与えてください。'],
  'boundary-differs': ['{0}', 'Укажите, входят ли во фрагмент союзы, указания на источник и ссылки.', '接続表現、話者の明示、引用をユニットに含めるかを定めてください。'],
  'missed-leaf': ['{0}', 'Укажите, какая подробность считается посылкой. Листья меньше всего влияют на граф: согласуйте их последними.', 'どこまでの詳細を前提とするかを定めてください。影響が最も小さいので、最後に調整します。'],
  'missed-inner': ['{0}', 'Идите от главного тезиса и согласуйте эти фрагменты сразу после него: каждый уносит с собой свои связи.', '主論題から外へ進み、その直後に調整してください。リンクも一緒に失われるためです。'],
  'label-differs': ['{0}', 'Дайте решающий вопрос и пару контрастных примеров или объедините метки.', '判断のための問いと対照的な例を示すか、ラベルを統合してください。'],
  'linked-vs-convergent': ['{0}', 'Объединяйте посылки, только если без одной остальные теряют силу.', '1つを除くと残りが効力を失う場合だけ、前提を連結してください。'],
  'kind-differs': ['{0}', 'Определяйте вид связи по её цели, а не по тезису автора.', '種類は著者の主張ではなく、そのリンク先に対して判断してください。'],
  'scheme-same-group': ['{0}', 'Дайте решающий вопрос для каждой такой пары или размечайте только группу.', 'その組ごとに判断のための問いを示すか、群だけを付与してください。'],
  'scheme-other-group': ['{0}', 'Сначала выбирайте группу и лишь затем схему в ней.', 'まず群を選び、次にその中のスキームを選んでください。'],
  'main-differs': ['{0}', 'Согласуйте его прежде всего: он снижает согласие на всех уровнях.', 'すべての水準の一致度を下げるので、最初に合意してください。'],
});
