;; Every argument takes part in choosing methods, the leftmost first.
(import (rnrs) (clos user))

(define-class <animal> () ())
(define-class <cat> (<animal>) ())
(define-class <dog> (<animal>) ())

(define-method greet ((a <animal>) (b <animal>)) '(sniffs))
(define-method greet ((a <animal>) (b <dog>)) (cons 'stares (call-next-method)))
(define-method greet ((a <cat>) (b <animal>)) (cons 'hisses (call-next-method)))
(define-method greet :before ((a <dog>) b) (print "wags"))

(print (greet (make <dog>) (make <cat>)))
(print (greet (make <cat>) (make <dog>)))
