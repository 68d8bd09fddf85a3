// The examples' texts, which are made up.
import type { Kind } from '../../api/types.js';

/** A sentence and, if it argues, the number of the one that it argues about. A leading line break opens a paragraph. */
export type Sentence = [text: string, target?: number, scheme?: string, kind?: Kind];

/** In each, the second sentence is the main thesis. */
// prettier-ignore
export const TEXTS: Record<string, Sentence[]> = {
  library: [
    ['The council meets next week to set the library’s hours.'],
    ['The library should open on Sundays.'],
    ['\nFor most students, Sunday is the only free day.', 2, 'Practical Reasoning'],
    ['In our survey, two in three said that they work on Saturdays.', 3, 'Sign'],
    ['Parents, too, would bring their children more often.', 2, 'Positive Consequences'],
    ['\nOf course, longer hours would cost more.', 2, 'Negative Consequences', 'attack'],
    ['But self-service desks need only one person on duty.', 6, 'Cause to Effect', 'attack'],
    ['The branch by the river has run that way since spring.', 7, 'Example'],
    ['\nAfter all, a public building is there to be used.', 2, 'Verbal Classification'],
  ],
  hedges: [
    ['We sampled twelve orchards over three springs.'],
    ['Hedges raise the yield of the trees beside them.'],
    ['\nFirst, they shelter wild bees through the winter.', 2, 'Cause to Effect'],
    ['We counted four times as many nests along hedges as along fences.', 3, 'Sign'],
    ['\nSecond, rows near a hedge set a fifth more fruit.', 2, 'Correlation to Cause'],
    ['The effect fades within thirty metres, as a bee’s range would predict.', 5, 'Sign'],
    ['Growers who cleared their hedges report smaller crops.', 5, 'Position to Know'],
    ['\nAdmittedly, a tall hedge shades the first row.', 2, 'Negative Consequences', 'attack'],
    ['Yet that loss was small on every farm.', 8, 'Part to Whole', 'attack'],
    ['The counts are given in the appendix.'],
  ],
  bridge: [
    ['The old footbridge has been closed for a year.'],
    ['It should be repaired rather than replaced.'],
    ['\nAbove all, its stone piers are sound.', 2, 'Part to Whole'],
    ['Two engineers inspected them and found no cracks.', 3, 'Expert Opinion'],
    ['\nMoreover, a repair would be finished sooner.', 2, 'Practical Reasoning'],
    ['A new crossing would need a permit, which takes two years.', 5, 'Cause to Effect'],
    ['Meanwhile, children walk to school along the main road.', 5, 'Negative Consequences'],
  ],
  breakfast: [
    ['Some pupils have eaten nothing when lessons begin.'],
    ['Schools should serve a free breakfast.'],
    ['\nTo begin with, hungry children learn less.', 2, 'Negative Consequences'],
    ['Teachers see their attention fail by ten o’clock.', 3, 'Position to Know'],
    ['\nIn addition, a shared meal brings pupils in on time.', 2, 'Positive Consequences'],
    ['Lateness halved in the two schools that tried it.', 5, 'Correlation to Cause'],
    ['\nSome say that feeding children is the parents’ job.', 2, 'Popular Opinion', 'attack'],
    ['However, the same was once said of school lunches.', 7, 'Analogy', 'attack'],
    ['\nThe kitchens, finally, stand idle at that hour.', 2, 'Practical Reasoning'],
    ['Our own is not used before eleven.', 9, 'Example'],
    ['The board will vote in May.'],
  ],
  parser: [
    ['We compare two ways of splitting old letters into sentences.'],
    ['Rules suit such texts better than a trained model does.'],
    ['\nFor one thing, their spelling is unlike any training data.', 2, 'Cause to Effect'],
    ['One writer spells the same town in five ways.', 3, 'Example'],
    ['\nFor another, the rules made fewer errors on every collection.', 2, 'Part to Whole'],
    ['We checked a thousand boundaries by hand.', 5, 'Applied Method'],
    ['\nStill, writing the rules took a month.', 2, 'Negative Consequences', 'attack'],
    ['Labelling enough data would have taken longer.', 7, 'Practical Reasoning', 'attack'],
  ],
  market: [
    ['Traders have asked to leave the car park.'],
    ['The market should move to the square.'],
    ['\nTo start with, more people would pass the stalls.', 2, 'Positive Consequences'],
    ['Three bus routes stop at the square.', 3, 'Sign'],
    ['Takings doubled when the winter fair was held there.', 3, 'Correlation to Cause'],
    ['\nGranted, vans would block the side streets.', 2, 'Negative Consequences', 'attack'],
    ['But unloading ends before the morning traffic.', 6, 'Cause to Effect', 'attack'],
    ['\nIn any case, a square is a market place by design.', 2, 'Verbal Classification'],
  ],
  naps: [
    ['Forty volunteers learnt a list of foreign words at noon.'],
    ['A short nap helps new words to stay.'],
    ['\nMost tellingly, those who slept recalled more that evening.', 2, 'Correlation to Cause'],
    ['They kept eleven words on average, against eight.', 3, 'Sign'],
    ['We scored the answers without knowing the groups.', 3, 'Applied Method'],
    ['\nFurther, sleep shields a memory from new input.', 2, 'Cause to Effect'],
    ['Those who stayed awake confused the list with their reading.', 6, 'Example'],
    ['\nTrue, our sample was young.', 2, 'Part to Whole', 'attack'],
    ['We will repeat the study next year.'],
  ],
  tools: [
    ['The tenants’ shed has stood empty since autumn.'],
    ['It should become a tool library.'],
    ['\nSimply put, most tools are seldom used.', 2, 'Practical Reasoning'],
    ['My own drill has run for ten minutes this year.', 3, 'Example'],
    ['\nSome fear that things would go missing.', 2, 'Negative Consequences', 'attack'],
    ['Yet the shared laundry has lost nothing in years.', 5, 'Analogy', 'attack'],
    ['The caretaker says so herself.', 6, 'Position to Know'],
  ],
  exams: [
    ['The department is revising its first-year course.'],
    ['Weekly quizzes should replace the final exam.'],
    ['\nFor a start, students would learn of their mistakes in time.', 2, 'Positive Consequences'],
    ['At present, marks arrive after the course has ended.', 3, 'Sign'],
    ['\nAlso, one bad day would matter less.', 2, 'Positive Consequences'],
    ['Each quiz is only a tenth of the grade.', 5, 'Part to Whole'],
    ['\nNaturally, there would be more to mark.', 2, 'Negative Consequences', 'attack'],
    ['However, short answers can be marked in class.', 7, 'Practical Reasoning', 'attack'],
    ['The statistics course does just that.', 8, 'Example'],
  ],
  lights: [
    ['Street lamps in the village burn all night.'],
    ['They should be dimmed after midnight.'],
    ['\nClearly, dimming would save money.', 2, 'Positive Consequences'],
    ['Lighting is a third of the parish’s spending.', 3, 'Part to Whole'],
    ['Besides, moths and bats need the dark.', 2, 'Practical Reasoning'],
    ['Ecologists count steady light as a form of pollution.', 5, 'Verbal Classification'],
  ],
};

export const ESSAY = `Should towns close their centres to cars?

Many towns are arguing about who their streets are for. Some shopkeepers fear any change, while residents ask for quiet. In my opinion, town centres should be closed to private cars.
First of all, streets without cars are better for our health. Exhaust fumes damage the lungs of children who walk to school. Moreover, people exercise more when walking and cycling feel safe.
Admittedly, a ban makes some journeys less convenient. For example, older people may have to carry their shopping to a bus stop.
However, local shops gain more than they lose. People on foot stop at windows and come back more often than drivers do. Cafés can also put tables where cars used to park.
To conclude, I believe that giving the centre back to pedestrians is the right choice for most towns.`;
