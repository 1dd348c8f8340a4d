/** The hosts to check. Nothing in an inventory is ever evaluated. */
@NullMarked
package checkrun.inventory;

import org.jspecify.annotations.NullMarked;
