/** From YAML to a playbook. Reading goes on after an error, so that all are reported at once. */
@NullMarked
package checkrun.playbook.load;

import org.jspecify.annotations.NullMarked;
