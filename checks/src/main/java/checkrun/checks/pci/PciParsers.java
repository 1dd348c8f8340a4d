package checkrun.checks.pci;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of the PCI bus, by name. */
public final class PciParsers {
    public static final Map<String, Parser> ALL = Map.of("lspci", Lspci::parse, "sysfs/pci", SysfsPci::parse);

    private PciParsers() {}
}
