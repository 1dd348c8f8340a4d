package checkrun.expression;

import dev.cel.common.CelOptions;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Our dialect of CEL. Its type checker is left out: every fact is dynamic, so it would find little, and it would
 * double the time to load a playbook. Names and functions are checked at load all the same.
 */
final class Cel {
    static final int MAX_DEPTH = 100;

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .enablePrattParser(true)
            .populateMacroCalls(true)
            .comprehensionMaxIterations(Cost.MAX_ITEMS)
            .maxParseRecursionDepth(MAX_DEPTH)
            .build();

    static final CelParser PARSER = CelParserFactory.standardCelParserBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addMacros(Spelling.MACRO)
            .addLibraries(CelExtensions.optional(), CelExtensions.math(), CelExtensions.lists())
            .build();

    static final CelRuntime RUNTIME = CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .setStandardFunctions(CelStandardFunctions.newBuilder()
                    .excludeFunctions(
                            StandardFunction.ADD,
                            StandardFunction.SUBTRACT,
                            StandardFunction.MULTIPLY,
                            StandardFunction.DIVIDE,
                            StandardFunction.MATCHES)
                    .build())
            .addLibraries(
                    CelExtensions.optional(), CelExtensions.strings(), CelExtensions.math(), CelExtensions.lists())
            .addFunctionBindings(Arithmetic.bindings())
            .addFunctionBindings(Spelling.BINDING)
            .addFunctionBindings(Functions.bindings())
            .build();

    /** The runtime looks a function up only when it is called, which is too late for a misspelling. */
    static final Set<String> FUNCTIONS = Stream.concat(
                    Stream.of(
                            "size",
                            "contains",
                            "startsWith",
                            "endsWith",
                            "int",
                            "double",
                            "string",
                            "bool",
                            "type",
                            "dyn",
                            "charAt",
                            "format",
                            "indexOf",
                            "lastIndexOf",
                            "join",
                            "split",
                            "lowerAscii",
                            "upperAscii",
                            "replace",
                            "substring",
                            "trim",
                            "slice",
                            "flatten",
                            "distinct",
                            "sort",
                            "lists.range",
                            "math.ceil",
                            "math.floor",
                            "math.round",
                            "math.abs",
                            "math.sqrt",
                            "math.bitAnd",
                            "math.bitOr",
                            "or",
                            "orValue",
                            "hasValue",
                            "value"),
                    Functions.bindings().stream().map(CelFunctionBinding::getOverloadId))
            .collect(Collectors.toUnmodifiableSet());

    private Cel() {}
}
