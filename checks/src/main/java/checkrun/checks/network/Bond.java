package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** /proc/net/bonding/NAME. The kernel shows the active aggregator only to a privileged reader. */
public record Bond(
        String mode,
        String mii,
        @Nullable String activeMember,
        @Nullable Long aggregator,
        @Nullable Long aggregatorPorts,
        @Nullable String partnerMac,
        List<Member> members) {
    private static final Pattern MEMBER = Pattern.compile("^Slave Interface:\\s*(\\S+)");
    private static final Pattern INTEGER = Pattern.compile("^(\\d+)");

    public record Member(
            String name,
            String mii,
            @Nullable Long speedMbps,
            @Nullable Long failures,
            @Nullable Long aggregator) {}

    public static Bond parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        // "MII Status" and "Aggregator ID" occur for the bond and again for each member.
        List<String> own =
                lines.stream().takeWhile(line -> !MEMBER.matcher(line).find()).toList();
        String mode = Text.field(own, "Bonding Mode");
        String mii = Text.field(own, "MII Status");
        if (mode == null || mii == null) {
            throw new UnreadableException("it states no bonding mode and MII status");
        }
        List<Member> members = new ArrayList<>();
        for (Text.Section member : Text.sections(lines, MEMBER)) {
            String state = member.field("MII Status");
            if (state == null || member.field("Permanent HW addr") == null) {
                throw new UnreadableException(
                        "the entry for " + member.heading().group(1) + " is incomplete");
            }
            members.add(new Member(
                    member.heading().group(1),
                    state,
                    Text.integer(INTEGER, member.field("Speed")),
                    Text.integer(INTEGER, member.field("Link Failure Count")),
                    Text.integer(INTEGER, member.field("Aggregator ID"))));
        }
        return new Bond(
                mode,
                mii,
                Text.field(own, "Currently Active Slave"),
                Text.integer(INTEGER, Text.field(own, "Aggregator ID")),
                Text.integer(INTEGER, Text.field(own, "Number of ports")),
                Text.field(own, "Partner Mac Address"),
                members);
    }
}
