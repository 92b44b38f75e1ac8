(import (rnrs) (clos user) (clos core))

(define-class <engine> () ((power :init-value 90 :reader power-of)))
(define-class <box> () ((volume :init-value 12 :accessor volume-of)))
(define-class <van> (<engine> <box>) ())

(define van (make <van>))
(print "volume " (volume-of van))
(print "power " (power-of van))
