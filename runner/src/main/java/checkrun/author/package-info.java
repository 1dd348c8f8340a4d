/** Tools for those who write playbooks: lint, the library's catalogue, and a first site playbook. */
@NullMarked
package checkrun.author;

import org.jspecify.annotations.NullMarked;
