/** SQLite, JSON and CSV files, with failures that name the file and the cause. */
@NullMarked
package checkrun.profiling.file;

import org.jspecify.annotations.NullMarked;
