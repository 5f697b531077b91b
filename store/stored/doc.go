// Package stored is the format of everything that a store seals: CBOR (RFC 8949), with a number for each field.
// What every check leaves has the same numbers, but is encoded by package pack.
//
// Its types are apart from those that users see as JSON, so either can change without the other.
// To add a field, give it the next number of its type, and run the tests with -update. No migration is needed:
// what was stored earlier reads as having none. Never change a field's number or kind, and never reuse a number.
package stored
