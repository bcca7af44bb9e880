/** Keeps one copy of what many jobs have in common. */
@NullMarked
package dev.berth.operator.memory;

import org.jspecify.annotations.NullMarked;
