/** What the HTML report shows. templates/report.html.ftl lays it out. */
@NullMarked
package checkrun.report.page;

import org.jspecify.annotations.NullMarked;
