import { mountAnnotations } from './annotations.js';
import { mountParser } from './parsing.js';

for (const [id, mount] of Object.entries({ annotations: mountAnnotations, parser: mountParser })) {
  const section = document.getElementById(id);
  if (section) mount(section);
}
