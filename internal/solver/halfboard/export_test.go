package halfboard

// The rungs whose kernels the tests run. link_test.go sets them.
var PlainRung, VectorRung Rung
