/** What a playbook is. {@link checkrun.playbook.load} reads one from YAML. */
@NullMarked
package checkrun.playbook;

import org.jspecify.annotations.NullMarked;
