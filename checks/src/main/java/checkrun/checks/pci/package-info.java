/** PCI functions and their links, from either source in one shape. */
@NullMarked
package checkrun.checks.pci;

import org.jspecify.annotations.NullMarked;
