/** How a job's wrappers find each other and agree. docs/wrapper.md says what the exchange trusts. */
@NullMarked
package checkrun.preflight.meeting;

import org.jspecify.annotations.NullMarked;
