package checkrun.checks.pci;

import java.util.Map;
import checkrun.checks.parser.Parser;
/** The parsers of the PCI bus, by name. */
public final class PciParsers {
    public static final Map<String, Parser> ALL = Map.of("lspci", Lspci::parse, "sysfs/pci", SysfsPci::parse);

    private PciParsers() {}
}
