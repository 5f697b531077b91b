// Package drills tests whole desks against real Cassandra nodes, which it starts, pauses, delays and kills.
// The drills on one node run with every test; those on several need the tag drills, as `make drills` gives.
package drills
