/** The accounting database: {@code HistoryWriteQueue} writes it in the background, and {@code History} queries it. */
@NullMarked
package dev.berth.history;

import org.jspecify.annotations.NullMarked;
