/** Joins playbook, inventory and flags, and finds every input error before a host is touched. */
@NullMarked
package checkrun.plan;

import org.jspecify.annotations.NullMarked;
