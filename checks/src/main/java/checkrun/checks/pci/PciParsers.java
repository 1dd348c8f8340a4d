package checkrun.checks.pci;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of the PCI bus, by name. */
public final class PciParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "lspci",
            Parser.of(PciDevices.class, Lspci::parse),
            "sysfs/pci",
            Parser.of(PciDevices.class, SysfsPci::parse));

    private PciParsers() {}
}
