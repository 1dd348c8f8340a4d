package checkrun.playbook;

import checkrun.input.Position;

/** A place where an expression reads a variable, a parameter or a registered fact. */
public record Reference(String name, Position at) {}
