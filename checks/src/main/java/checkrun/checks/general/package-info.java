/** Parsers for common shapes of text, with which a playbook reads a new tool. */
@NullMarked
package checkrun.checks.general;

import org.jspecify.annotations.NullMarked;
