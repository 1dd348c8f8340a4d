/** CEL expressions, and the {@code {{ }}} templates built on them. */
@NullMarked
package checkrun.expression;

import org.jspecify.annotations.NullMarked;
