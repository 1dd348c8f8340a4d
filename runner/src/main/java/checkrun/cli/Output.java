package checkrun.cli;

/** What {@code -o} chooses for stdout. */
enum Output {
    TABLE,
    JSON
}
