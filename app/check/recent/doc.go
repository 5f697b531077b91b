// Package recent lists the checks that a user or a bank has made lately, and records what the bank did about them.
package recent
