/** Huawei Ascend tools. */
@NullMarked
package checkrun.checks.ascend;

import org.jspecify.annotations.NullMarked;
