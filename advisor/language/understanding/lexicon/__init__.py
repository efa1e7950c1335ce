"""What phrases can mean for one catalog. The readings stage looks them up here."""
