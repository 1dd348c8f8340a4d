/** The tools and sysfs files of AMD and of Hygon, whose stack derives from ROCm. */
@NullMarked
package checkrun.checks.rocm;

import org.jspecify.annotations.NullMarked;
