// Package format1 reads what release 0.1.0 stored, and gives it back in the format of package stored.
// Only a store's upgrade uses it, and it is all that knows that release's codecs.
package format1
