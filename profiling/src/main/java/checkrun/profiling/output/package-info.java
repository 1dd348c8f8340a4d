/** Tables, and the database, CSV files, spreadsheets and notebooks that they become. Files are replaced in one step. */
@NullMarked
package checkrun.profiling.output;

import org.jspecify.annotations.NullMarked;
