// Runs each public static method of Tests. A test framework would need a package, and the binding needs none.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

internal static class Runner
{
    private static string _fixtures = "";

    public static string Fixture(string name) => Path.Combine(_fixtures, name);

    public static void Equal<T>(T actual, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
        {
            throw new InvalidOperationException($"expected {expected}, but got {actual}");
        }
    }

    public static void Listed<T>(IEnumerable<T> actual, string expected) => Equal(string.Join(" ", actual), expected);

    public static T Throws<T>(Action action, string message) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(message))
        {
            return exception;
        }
        throw new InvalidOperationException($"expected a {typeof(T).Name}");
    }

    private static int Main(string[] arguments)
    {
        _fixtures = arguments[0];
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        int passed = tests.Count(test =>
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.Name} failed: {failure.InnerException}");
                return false;
            }
        });
        Console.WriteLine($"{passed} of {tests.Length} C# tests passed.");
        return passed == tests.Length ? 0 : 1;
    }
}
