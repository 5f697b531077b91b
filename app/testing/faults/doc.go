// Package faults tests the program from outside, as an operator meets it: killed, short of disk, or given
// a store that is damaged, restored from a backup, or of another release's format.
package faults
