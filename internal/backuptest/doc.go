// Package backuptest tests that a dump gives back all that was stored, to this release and to every later one.
//
// testdata has a dump of each schema version, with what the API answered about it. Never change one that was
// released. After adding a migration, or changing one that is not released yet, write the latest with:
//
//	go test ./internal/backuptest -update
package backuptest
