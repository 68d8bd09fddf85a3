// `pkg/argree-task.js`: one classic script that defines `<argree-task>`.
import { ArgreeTask } from './element.js';
import { TextPicker } from './picker.js';

if (!customElements.get('argree-task')) {
  customElements.define('argree-picker', TextPicker);
  customElements.define('argree-task', ArgreeTask);
}
