/* global TolokaHandlebarsTask */
// The project has one input field, `task`, and one output field, `annotation`. Both are strings.
exports.Task = class extends TolokaHandlebarsTask {
  argree() {
    return this.getDOMElement().querySelector('argree-task');
  }

  onRender() {
    this.argree().task = JSON.parse(this.getTask().input_values.task);
    this.argree().addEventListener('change', () => this.setSolutionOutputValue('annotation', this.argree().value));
  }

  validate(solution) {
    // A restored draft has had no change yet, and the time has run on since the last.
    solution.output_values.annotation = this.argree().value;
    this.setSolutionOutputValue('annotation', this.argree().value);
    if (this.argree().checkValidity()) return null;
    const error = { code: 'UNFINISHED', message: this.argree().validationMessage };
    return { task_id: this.getTask().id, errors: { annotation: error } };
  }
};
